import { type Field, fieldOf, type Version, type Words, wordsOf } from './dictionary.js';

/** Each file's fields in order, and those among them that some versions lack. */
const LAYOUTS = {
  '01': {
    fields: `
      Address InstReprIDCode InstReprIDType InstReprName AppSheetSerialNo CertificateType CertificateNo
      InvestorName TransactionDate TransactionTime IndividualOrInstitution PostCode TransactorCertNo
      TransactorCertType TransactorName TransactionAccountID DistributorCode BusinessCode
      AcctNoOfFMInClearingAgency AcctNameOfFMInClearingAgency ClearingAgencyCode InvestorsBirthday
      DepositAcct RegionCode EducationLevel EmailAddress FaxNo VocationCode HomeTelNo AnnualIncome
      MobileTelNo BranchCode OfficeTelNo AccountAbbr ConfidentialDocumentCode Sex SHSecuritiesAccountID
      SZSecuritiesAccountID TAAccountID TelNo TradingMethod MinorFlag DeliverType TransactorIDType
      AccountCardID MultiAcctFlag TargetTransactionAccountID AcctNameOfInvestorInClearingAgency
      AcctNoOfInvestorInClearingAgency ClearingAgency DeliverWay Nationality NetNo Broker CorpName
      CertValidDate InstTranCertValidDate InstReprCertValidDate ClientRiskRate InstReprManageRange
      ControlHolder ActualController MarriageStatus FamilyNum Penates MediaHobby InstitutionType
      EnglishFirstName EnglishFamliyName Vocation CorpoProperty StaffNum Hobbytype Province City County
      CommendPerson CommendPersonType AcceptMethod FrozenCause FreezingDeadline OriginalSerialNo
      OriginalAppSheetNo Specification InvestorProCode AuxCertType AuxCertCode AuxCertValidDate IPAddress
      MACAddress IMEI UUID`,
    droppedIn22: 'InstReprManageRange ControlHolder ActualController',
    addedIn22: `
      InvestorProCode AuxCertType AuxCertCode AuxCertValidDate IPAddress MACAddress IMEI UUID`,
  },
  '02': {
    fields: `
      AppSheetSerialNo TransactionCfmDate ReturnCode TransactionAccountID DistributorCode BusinessCode
      TAAccountID MultiAcctFlag TASerialNO TransactionDate TransactionTime BranchCode FromTAFlag
      CertificateType CertificateNo InvestorName IndividualOrInstitution AccountAbbr AccountCardID
      RegionCode TargetTransactionAccountID NetNo Specification CustomerNo FrozenCause FreezingDeadline
      ErrorDetail`,
    droppedIn22: '',
    addedIn22: '',
  },
  '03': {
    fields: `
      AppSheetSerialNo FundCode LargeRedemptionFlag TransactionDate TransactionTime TransactionAccountID
      DistributorCode ApplicationVol ApplicationAmount BusinessCode TAAccountID DiscountRateOfCommission
      DepositAcct RegionCode CurrencyType BranchCode OriginalAppSheetNo OriginalSubsDate
      IndividualOrInstitution ValidPeriod DaysRedemptionInAdvance RedemptionDateInAdvance OriginalSerialNo
      DateOfPeriodicSubs TASerialNO TermOfPeriodicSubs FutureBuyDate TargetDistributorCode Charge
      TargetBranchCode TargetTransactionAccountID TargetRegionCode DividendRatio Specification
      CodeOfTargetFund TotalBackendLoad ShareClass OriginalCfmDate DetailFlag OriginalAppDate
      DefDividendMethod FrozenCause FreezingDeadline VarietyCodeOfPeriodicSubs SerialNoOfPeriodicSubs
      RationType TargetTAAccountID TargetRegistrarCode NetNo CustomerNo TargetShareType RationProtocolNo
      BeginDateOfPeriodicSubs EndDateOfPeriodicSubs SendDayOfPeriodicSubs Broker SalesPromotion AcceptMethod
      ForceRedemptionType TakeIncomeFlag PurposeOfPeSubs FrequencyOfPeSubs PeriodSubTimeUnit
      BatchNumOfPeSubs CapitalMode DetailCapticalMode BackenloadDiscount CombineNum FutureSubscribeDate
      TradingMethod LargeBuyFlag ChargeType SpecifyRateFee SpecifyFee TransferReason IPAddress MACAddress
      IMEI UUID AcctNameOfInvestorInClearingAgency AcctNoOfInvestorInClearingAgency ClearingAgency`,
    droppedIn22: '',
    addedIn22: `
      TransferReason IPAddress MACAddress IMEI UUID AcctNameOfInvestorInClearingAgency
      AcctNoOfInvestorInClearingAgency ClearingAgency`,
  },
  '04': {
    fields: `
      AppSheetSerialNo TransactionCfmDate CurrencyType ConfirmedVol ConfirmedAmount FundCode
      LargeRedemptionFlag TransactionDate TransactionTime ReturnCode TransactionAccountID DistributorCode
      ApplicationVol ApplicationAmount BusinessCode TAAccountID TASerialNO BusinessFinishFlag
      DiscountRateOfCommission DepositAcct RegionCode DownLoaddate Charge AgencyFee NAV BranchCode
      OriginalAppSheetNo OriginalSubsDate OtherFee1 IndividualOrInstitution RedemptionDateInAdvance
      StampDuty ValidPeriod RateFee TotalBackendLoad OriginalSerialNo Specification DateOfPeriodicSubs
      TargetDistributorCode TargetBranchCode TargetTransactionAccountID TargetRegionCode TransferDirection
      DefDividendMethod DividendRatio Interest VolumeByInterest InterestTax TradingPrice FreezingDeadline
      FrozenCause Tax TargetNAV TargetFundPrice CfmVolOfTargetFund MinFee OtherFee2 OriginalAppDate
      TransferFee FromTAFlag ShareClass DetailFlag RedemptionInAdvanceFlag FrozenMethod OriginalCfmDate
      RedemptionReason CodeOfTargetFund TotalTransFee VarietyCodeOfPeriodicSubs SerialNoOfPeriodicSubs
      RationType TargetTAAccountID TargetRegistrarCode NetNo CustomerNo TargetShareType RationProtocolNo
      BeginDateOfPeriodicSubs EndDateOfPeriodicSubs SendDayOfPeriodicSubs Broker SalesPromotion AcceptMethod
      ForceRedemptionType AlternationDate TakeIncomeFlag PurposeOfPeSubs FrequencyOfPeSubs PeriodSubTimeUnit
      BatchNumOfPeSubs CapitalMode DetailCapticalMode BackenloadDiscount CombineNum RefundAmount SalePercent
      ManagerRealRatio ChangeFee RecuperateFee AchievementPay AchievementCompen SharesAdjustmentFlag
      GeneralTASerialNO UndistributeMonetaryIncome UndistributeMonetaryIncomeFlag BreachFee
      BreachFeeBackToFund PunishFee TradingMethod ChangeAgencyFee RecuperateAgencyFee ErrorDetail
      LargeBuyFlag RaiseInterest FeeCalculator ShareRegisterDate TotalFrozenVol FundVolBalance FrozenBalance
      FutureSubscribeDate TransferDateThroughClearingAgency TransferReason`,
    droppedIn22: '',
    addedIn22: 'TransferReason',
  },
  '05': {
    fields: `
      AvailableVol TotalVolOfDistributorInTA TransactionCfmDate FundCode TransactionAccountID
      DistributorCode TAAccountID TotalFrozenVol BranchCode TASerialNO TotalBackendLoad TotalBackendLoadVol
      ShareClass DetailFlag AccountStatus ShareRegisterDate UndistributeMonetaryIncome
      UndistributeMonetaryIncomeFlag GuaranteedAmount SourceType DefDividendMethod NewIncome NewIncomeFlag
      WholeFlag`,
    droppedIn22: 'TotalBackendLoad',
    addedIn22: 'TotalBackendLoadVol NewIncome NewIncomeFlag WholeFlag',
  },
  '06': {
    fields: `
      BasisforCalculatingDividend TransactionCfmDate CurrencyType VolOfDividendforReinvestment DividentDate
      DividendAmount XRDate ConfirmedAmount FundCode RegistrationDate ReturnCode TransactionAccountID
      DistributorCode BusinessCode TAAccountID DividendPerUnit DefDividendMethod DepositAcct RegionCode
      DownLoaddate Charge AgencyFee TotalFrozenVol NAV BranchCode OtherFee1 OtherFee2
      IndividualOrInstitution DividendRatio TASerialNO StampDuty FrozenBalance TransferFee ShareClass
      FeeCalculator DrawBonusUnit FrozenSharesforReinvest DividendType OriginalAppSheetNo AchievementPay
      AchievementCompen`,
    droppedIn22: '',
    addedIn22: '',
  },
  '07': {
    fields: `
      FundName TotalFundVol FundCode FundStatus NAV UpdateDate NetValueType AccumulativeNAV ConvertStatus
      PeriodicStatus TransferAgencyStatus FundSize CurrencyType AnnouncFlag DefDividendMethod
      InstAppSubsAmnt InstAppSubsVol MinAmountByInst MinVolByInst CustodianCode AmountOfPeriodicSubs
      DateOfPeriodicSubs MaxRedemptionVol MinAccountBalance IPOStartDate IPOEndDate FundManagerCode
      IndiAppSubsVol IndiAppSubsAmount MinSubsVolByIndi MinSubsAmountByIndi RegistrarCode FundSponsor
      TradingPrice FaceValue DividentDate RegistrationDate XRDate MaxSubsVolByIndi MaxSubsAmountByIndi
      MaxSubsVolByInst MaxSubsAmountByInst UnitSubsVolByIndi UnitSubsAmountByIndi UnitSubsVolByInst
      UnitSubsAmountByInst MinBidsAmountByIndi MinBidsAmountByInst MinAppBidsAmountByIndi
      MinAppBidsAmountByInst MinRedemptionVol MinInterconvertVol IssueTypeByIndi IssueTypeByInst SubsType
      CollectFeeType NextTradeDate ValueLine TotalDivident FundIncome FundIncomeFlag Yield YieldFlag
      GuaranteedNAV FundYearIncomeRate FundYearIncomeRateFlag IndiMaxPurchase InstMaxPurchase
      IndiDayMaxSumBuy InstDayMaxSumBuy IndiDayMaxSumRedeem InstDayMaxSumRedeem IndiMaxRedeem InstMaxRedeem
      FundDayIncomeFlag FundDayIncome AllowBreachRedempt FundType FundTypeName RegistrarName FundManagerName
      FundServerTel FundInternetAddress MainFundCode SideBagFlag NextTradeEndDate`,
    droppedIn22: '',
    addedIn22: 'MainFundCode SideBagFlag NextTradeEndDate',
  },
} as const;

export type FileType = keyof typeof LAYOUTS;

/** The names of a file's fields, in any version. */
export type FieldOf<T extends FileType> = Words<(typeof LAYOUTS)[T]['fields']>;

/** The full layout, which is what we write. */
export function layoutOf(version: Version, type: FileType): Field[] {
  const { fields, droppedIn22, addedIn22 } = LAYOUTS[type];
  const absent = wordsOf(version === '22' ? droppedIn22 : addedIn22);
  return wordsOf(fields)
    .filter((name) => !absent.includes(name))
    .flatMap((name) => fieldOf(version, name) ?? []);
}

export interface PlacedField extends Field {
  readonly start: number;
  readonly end: number;
}

/** Where each field lies in a record. */
export interface Placement {
  readonly fields: readonly PlacedField[];
  readonly byName: ReadonlyMap<string, PlacedField>;
  readonly bytes: number;
}

export function placementOf(layout: readonly Field[]): Placement {
  let bytes = 0;
  const fields = layout.map((field) => ({ ...field, start: bytes, end: (bytes += field.bytes) }));
  return { fields, byName: new Map(fields.map((field) => [field.name, field])), bytes };
}
