/**
 * The standard's fields, by shape and in its own spelling. `C12` is text of 12 bytes, and `N16.2` a figure of
 * 16 digits, two of them decimals. The standard's digit strings are text here, since they are padded as text.
 * Of two shapes, the first is that of versions 20 and 21 and the second that of 22. A dash means no such field.
 */
export const FIELDS_BY_SHAPE = {
  '- C1': 'CapTermFlag NewIncomeFlag',
  '- C3': `
    AuxCertType CloseUnit LaunMoneyRiskRate PayCapAccType ReceCapAccType RedeemCloseMode SettleType
    SideBagFlag SpecialPersonFlag TransferReason`,
  '- C8': 'AuxCertValidDate NextTradeEndDate OriPayDate',
  '- C20': 'IMEI MACAddress OrgNo TaxNo',
  '- C32': 'UUID',
  '- C40': 'AuxCertCode IPAddress PayAccountNum RecvAccountNum',
  '- C100': 'CustodianName',
  '- C300': 'AssetManager InstRepr',
  '- C500': 'RelatedPerson',
  '- C2000': 'BeneOwner ManageRange Transactor',
  '- N8': 'CloseLength',
  '- N16.2': 'NewIncome',
  '- N20': 'RegCapital',
  C1: `
    AcceptMethod AccountStatus AccountType AchievementPayFlag AddFlag AllowBreachRedempt AnnouncFlag
    AnnouncementType BusinessFinishFlag ChargePayMethod ChargeType ClassFlag ClientRiskRate CollectFeeType
    CommendPersonType ConNonResiFlag ContractType ConvertStatus DefDividendMethod DeliverType DetailFlag
    DividendOrShare DividendType ExchangeFlag FeeCalculator FeeRateFlag ForceRedemptionType FromTAFlag
    FrozenCause FrozenMethod FundDayIncomeFlag FundIncomeFlag FundStatus FundYearIncomeRateFlag
    GetFeeRateMethod GetInvestCerFlag HaveNonResConFlag IndividualOrInstitution Internet IsDiscount
    IsETFFund IsGuaranteedFund IsLOFFund IsQDIIFund IssueType IssueTypeByIndi IssueTypeByInst LargeBuyFlag
    LargeRedemptionFlag LofDataType MarketFlag MarriageStatus MediaHobby MinorFlag ModifyWay MultiAcctFlag
    NetValueType NonResiFlag PassiveNonFinFlag PeriodSubTimeUnit PeriodicStatus PointsStatus PointsType
    PriorFlag PublicFlag RationType ReceOrPayFlag RedemptionInAdvanceFlag RedemptionReason
    RedemptionSequence RiskMatching SecondStatus SelfHelp Sex ShareClass ShareType SharesAdjustmentFlag
    SignRiskNotice SignType SourceType SubsType SurveyMethod TakeIncomeFlag TargetDistributorType
    TargetShareType ThirdStatus TransactionAccountStatus TransactorIDType TransferAgencyStatus
    TransferDirection TransferPermitFlag UndistributeMonetaryIncomeFlag VastRedeemFlag WholeFlag XRType
    XRValueFlag YieldFlag`,
  'C1 C3': 'CertificateType InstReprIDType InstitutionType TransactorCertType',
  C2: `
    CapitalMode CorpoProperty DetailCapticalMode FundType Hobbytype InstReprManageRange PriorSequence
    RegRegionCode RegRegionCode2 RelationUsage SaleRegionCode`,
  'C2 C18': 'RegistrarCode TargetRegistrarCode',
  C3: `
    AddressType BirthCountry BirthCountry2 BusinessCode BusinessOrganiger CapitalType CompareCapitalType
    CurrencyType EducationLevel LivingCountry LivingCountry2 Nationality RationKind RationNo SalesPromotion
    TaxCountry TaxCountry2`,
  'C3 C5': 'VocationCode',
  'C3 C8': 'Version',
  'C3 C18': 'CustodianCode FundManagerCode FundSponsor ManagerCode',
  'C3 N3': 'InvestorType',
  C4: 'RegionCode ReturnCode TargetRegionCode Vocation',
  C5: 'SerialNoOfPeriodicSubs VarietyCodeOfPeriodicSubs',
  C6: `
    City CodeOfTargetFund CombineNum ControllerType County DestinationCode FormalFundCode FundCode
    MainFundCode PostCode Province SeatCode TransactionTime`,
  'C6 C30': 'InvestorProCode',
  C8: `
    AccountCardID AggregationDate AllowRedemptDate AlternationDate AnnouncementDate BeginDateOfPeriodicSubs
    BeginInterestDate BirthDate BirthDate2 CalculateDate CertValidDate ConfidentialDocumentCode
    ConfirmPayDate DateOfPeriodicSubs DeliverWay DividentDate DocumentSendDate DownLoaddate
    EndDateOfPeriodicSubs FreezingDeadline FundCorpCode FundEndDate FundEstablishDate FutureBuyDate
    FutureSubscribeDate IPOEndDate IPOStartDate InstReprCertValidDate InstTranCertValidDate
    InvestorsBirthday NetValueDate NextTradeDate OperateDate OriginalAppDate OriginalCfmDate
    OriginalSubsDate PayDate ProtocalEndDate RatioDate RedemptionDateInAdvance RegistrationDate SecondDate
    ShareRegisterDate ThirdDate TradingMethod TransactionCfmDate TransactionDate TransferDateFromCustodian
    TransferDateThroughClearingAgency UpdateDate XRDate`,
  C9: `
    BranchCode ClearingAgencyCode DistributorCode NetNo TargetBranchCode TargetDistributorCode`,
  'C9 C20': 'ClearingAgency',
  C10: `
    Ref SHSecuritiesAccountID SZSecuritiesAccountID SecuritiesAccountID StockAccount`,
  C12: `
    Broker CodeOfTargetFund2 CustomerID CustomerNo FundCode2 TAAccountID TargetTAAccountID`,
  'C12 C20': 'AccountAbbr',
  C13: 'AnnouncementNo',
  C17: 'TargetTransactionAccountID TransactionAccountID',
  C18: `
    CustodianCode2 DistributorCode2 FundManagerCode2 InvestAdBusCode InvestAdManCode RegistrarCode2
    TargetDistributorCode2`,
  'C19 C40': 'DepositAcct',
  C20: `
    ContractNo EnglishFamliyName EnglishFirstName GeneralTASerialNO OriginalSerialNo RationProtocolNo
    ReservedField1 ReservedField2 SequenceNO TASerialNO`,
  'C20 C40': 'FundNameAbbr',
  'C20 C60': 'InstReprName TransactorName',
  'C22 C40': 'HomeTelNo OfficeTelNo TelNo',
  C24: 'AppSheetSerialNo OriginalAppSheetNo',
  'C24 C40': 'FaxNo MobileTelNo',
  C26: 'SerialNo',
  C28: 'AcctNoOfFMInClearingAgency',
  'C28 C40': 'AcctNoOfInvestorInClearingAgency',
  C30: 'FundTypeName InstAccount ReservedField3',
  'C30 C40': 'CertificateNo FundServerTel InstReprIDCode TransactorCertNo',
  C32: 'CardNo',
  C35: 'TAAccountID2',
  C40: 'AcceptPlace CommendPerson EmailAddress PurposeOfPeSubs',
  'C40 C100': 'FundManagerName RegistrarName',
  'C40 C200': 'CorpName FundInternetAddress FundName',
  C60: 'AcctNameOfFMInClearingAgency ErrorDetail Specification Specification2',
  'C60 C200': 'AcctNameOfInvestorInClearingAgency',
  C64: 'Notes SecondNotes ThirdNotes',
  C80: 'InvestAdName',
  'C80 C200': 'DistributorName',
  'C80 C2000': 'ActualController ControlHolder',
  C100: `
    AnnouncementTitle ChineseName ChineseName2 EnglishFamliyName2 EnglishFamliyName3 EnglishFirstName2
    EnglishFirstName3`,
  C120: 'BirthCity2',
  'C120 C200': 'InvestorName',
  'C120 C300': 'Address',
  C200: 'BirthCity BirthCouEngName2 BirthCountryEngName EnglishName TaxID TaxID2',
  C300: `
    LivingAddress LivingAddress2 LivingAddress3 LivingAddress4 LivingAddress5 LivingAddress6 LivingAddress7
    LivingAddress8 ReservedField6`,
  C4000: 'AnnContent',
  N1: 'CreditDebit',
  N2: 'FamilyNum SendDayOfPeriodicSubs ValidPeriod',
  N5: `
    DaysLowerLimit DaysRedemptionInAdvance DaysUpperLimit FrequencyOfPeSubs RationDate TermOfPeriodicSubs`,
  'N5.4': `
    BackenloadDiscount DiscountRateOfCommission GenAcctCfmRate IndiAcctCfmRate InstAcctCfmRate`,
  'N6 N16': 'TotalFailingDealingNum TotalSuccessfulDealingNum',
  'N6.4': 'ChargeRate',
  'N7.2': 'ValueLine',
  'N7.4': 'ConShareRatio IPOPrice ManagerRealRatio TaxRatio',
  'N7.4 N16.8': `
    AccumulativeNAV CostPrice FaceValue GuaranteedNAV NAV TargetFundPrice TargetNAV TradingPrice`,
  'N8 N16': 'AggregationOfTransactionByBusinessType AnnualIncome',
  'N8.5': 'FundIncome FundYearIncomeRate Yield',
  'N8.5 N16.8': 'SalePercent TotalDivident',
  'N9.8': 'RateFee SpecifyRateFee VastRedeemRatio',
  N10: `
    DrawBonusUnit LengthOfAnnouncement TotalAccptdSubsVol TotalTransactionOfSuccessfulRedemption`,
  'N10.2 N16.2': `
    AgencyFee Charge HandleCharge Interest MinFee OtherFee1 TotalFeeForDividend TotalTransFee TransferFee`,
  'N10.4': 'LeverageMultiple',
  N12: 'BeginAllotNo EndAllotNo TotalAllotNo',
  N13: 'BidTrade RedeemTrade',
  'N15.2': 'Points',
  'N16.2': `
    AcctBalanceInIndividualDistributor AcctManFee AccumulativePerDiv AccumulativeTotalRaiseAmount
    AchievementCompen AchievementPay AgencyFee2 AmntReinbursed AmountLowerLimit AmountOfPeriodicSubs
    AmountUpperLimit ApplicationAmount ApplicationVol AvailableVol BackAmountByExcess BackAmountByInvalid
    BackFare BackendLoad BasisforCalculatingDividend BatchNumOfPeSubs BelongFundAssetFare BidTax BreachFee
    BreachFeeBackToFund BuyPayPeriod BuyUpperAmount CapitalGainTax CashDividendFee CfmVolOfTargetFund
    ChangeAgencyFee ChangeFee Charge2 ConfirmedAmount ConfirmedVol ConstantFee ConversionInAmount
    ConversionPayPeriod ConvertingToAmount CovertInUpperAmount DividendAmount DividendPayPeriod
    DividendPerUnit DividendRatio FreezeTotal FrontendFee FrozenBalance FrozenShares FrozenSharesforReinvest
    FundDayIncome FundSize FundTotalFee FundVolBalance GuaranteedAmount IndiAppSubsAmount IndiAppSubsVol
    IndiDayMaxSumBuy IndiDayMaxSumRedeem IndiMaxPurchase IndiMaxRedeem IndividualCapitalGainTax
    IndividualIncomeTax InstAppSubsAmnt InstAppSubsVol InstDayMaxSumBuy InstDayMaxSumRedeem InstMaxPurchase
    InstMaxRedeem InstituteCapitalGainTax InstituteIncomeTax InterestTax MaxFee MaxRedemptionVol
    MaxSubsAmountByIndi MaxSubsAmountByInst MaxSubsVolByIndi MaxSubsVolByInst MinAccountBalance
    MinAmountByInst MinAppBidsAmountByIndi MinAppBidsAmountByInst MinBidsAmountByIndi MinBidsAmountByInst
    MinInterconvertVol MinRedemptionVol MinSubsAmountByIndi MinSubsVolByIndi MinVolByInst NetBidTotalAmount
    NetRedeemTotalAmount NetSettlement OtherFee2 OtherFee3 OverAmount OverShares PayAmount Penates
    PeriodSubUpperAmount PunishFee RaiseInterest RaiseTotalAmount RecuperateAgencyFee RecuperateFee
    RedemFeeRetTA RedemptionFee RedemptionPayPeriod RedemptionTax RefundAmount RegistrationFee
    ReservedField4 ReservedField5 SalerBidFee SalerBuyFee SalerExchangeFee SalerNetPayableAmount
    SalerNetReceivableAmount SalerRaiseFee SalerReinvestmentFee SalerTotalFee SpecifyFee StaffNum StampDuty
    SubFeeRetTA SubPayBackPeriod Tax TotalAmount TotalBackendLoad TotalBackendLoadVol TotalDividendAmount
    TotalDividendIndeed TotalFailingAmount TotalFailingVol TotalFare TotalFeeOfRedemption
    TotalFeeOfTransInAmount TotalFeeOfTransOutAmount TotalFrontendFee TotalFrozenVol TotalFundVol
    TotalRedemptionAmount TotalRedemptionVol TotalReinvestmentDividend TotalSubsAmnt TotalSubsCharge
    TotalSubsVol TotalSuccessfulAmount TotalSuccessfulVol TotalTransInAmount TotalTransInVol
    TotalTransOutAmount TotalTransOutVol TotalVol TotalVolOfDistributorInTA
    TotalVolumeofReinvestmentDividend TrailCommission UnFrozenBalance UndistributeMonetaryIncome
    UnitSubsAmountByIndi UnitSubsAmountByInst UnitSubsVolByIndi UnitSubsVolByInst VolLowerLimit
    VolOfDividendforReinvestment VolOnRegistraionDate VolUpperLimit VolumeByInterest XRValue`,
  'N16.2 N16.8': 'RedeemFeeBackRatio',
  'N16.4': 'LeverageRate',
  'N16.8': 'CompareProportion',
} as const;
